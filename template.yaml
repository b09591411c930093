AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: The ekscheck GitHub App. Deploy it with make deploy, then run ekscheck app create.

Parameters:
  GitHubApiUrl:
    Type: String
    Default: https://api.github.com
    AllowedPattern: https://.+
    Description: GitHub's REST root. For Enterprise Server, https://HOST/api/v3.
  WorkerConcurrency:
    Type: Number
    Default: 5
    MinValue: 2
    MaxValue: 1000
    Description: The most pull requests that are checked at once.
  WorkerMemory:
    Type: Number
    Default: 2048
    MinValue: 512
    MaxValue: 10240
    Description: The worker's memory in MB, which also sets its share of CPU.
  ReceiverConcurrency:
    Type: Number
    Default: 0
    MinValue: 0
    Description: Concurrency to reserve for the public receiver, which caps it too. 0 reserves none, as a new AWS account cannot.
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [1, 3, 5, 7, 14, 30, 60, 90, 180, 365, 731]
    Description: How long logs are kept.
  AlarmTopicArn:
    Type: String
    Default: ""
    Description: An SNS topic that the alarms notify.

Conditions:
  HasAlarmTopic: !Not [!Equals [!Ref AlarmTopicArn, ""]]
  ReservesReceiver: !Not [!Equals [!Ref ReceiverConcurrency, 0]]

Globals:
  Function:
    CodeUri: build/lambda/
    Handler: bootstrap
    Runtime: provided.al2023
    Architectures: [arm64]

Resources:
  # Both secrets are empty until ekscheck app create fills them. Until then every delivery is refused.
  WebhookSecret:
    Type: AWS::SecretsManager::Secret
    DeletionPolicy: Delete
    UpdateReplacePolicy: Retain
    Properties:
      Description: The secret with which GitHub signs ekscheck's webhooks

  AppSecret:
    Type: AWS::SecretsManager::Secret
    DeletionPolicy: Delete
    UpdateReplacePolicy: Retain
    Properties:
      Description: The id and private key of the ekscheck GitHub App

  Jobs:
    Type: AWS::SQS::Queue
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      FifoQueue: true
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 345600
      # Only a crashed worker waits this long. One that fails sets its own wait.
      VisibilityTimeout: 180
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt DeadLetters.Arn
        maxReceiveCount: 8

  DeadLetters:
    Type: AWS::SQS::Queue
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      FifoQueue: true
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  Receiver:
    Type: AWS::Serverless::Function
    Properties:
      Description: Verifies GitHub's webhooks and queues jobs
      Role: !GetAtt ReceiverRole.Arn
      MemorySize: 256
      Timeout: 9
      ReservedConcurrentExecutions: !If [ReservesReceiver, !Ref ReceiverConcurrency, !Ref AWS::NoValue]
      FunctionUrlConfig:
        AuthType: NONE
      LoggingConfig:
        LogGroup: !Ref ReceiverLogs
      Environment:
        Variables:
          EKSCHECK_ROLE: receiver
          EKSCHECK_QUEUE_URL: !Ref Jobs
          EKSCHECK_WEBHOOK_SECRET_ARN: !Ref WebhookSecret

  ReceiverRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: sts:AssumeRole
            Principal:
              Service: lambda.amazonaws.com
      Policies:
        - PolicyName: receiver
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action:
                  - logs:CreateLogStream
                  - logs:PutLogEvents
                Resource: !GetAtt ReceiverLogs.Arn
              - Effect: Allow
                Action:
                  - secretsmanager:GetSecretValue
                Resource: !Ref WebhookSecret
              - Effect: Allow
                Action:
                  - sqs:SendMessage
                Resource: !GetAtt Jobs.Arn

  ReceiverLogs:
    Type: AWS::Logs::LogGroup
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  Worker:
    Type: AWS::Serverless::Function
    Properties:
      Description: Checks pull requests
      Role: !GetAtt WorkerRole.Arn
      MemorySize: !Ref WorkerMemory
      Timeout: 120
      LoggingConfig:
        LogGroup: !Ref WorkerLogs
      Environment:
        Variables:
          EKSCHECK_ROLE: worker
          EKSCHECK_QUEUE_URL: !Ref Jobs
          EKSCHECK_APP_SECRET_ARN: !Ref AppSecret
          GITHUB_API_URL: !Ref GitHubApiUrl
      Events:
        Job:
          Type: SQS
          Properties:
            Queue: !GetAtt Jobs.Arn
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
            # Reserved concurrency would throttle, and each throttle would use up a try.
            ScalingConfig:
              MaximumConcurrency: !Ref WorkerConcurrency

  WorkerRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: sts:AssumeRole
            Principal:
              Service: lambda.amazonaws.com
      Policies:
        - PolicyName: worker
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action:
                  - logs:CreateLogStream
                  - logs:PutLogEvents
                Resource: !GetAtt WorkerLogs.Arn
              - Effect: Allow
                Action:
                  - secretsmanager:GetSecretValue
                Resource: !Ref AppSecret
              - Effect: Allow
                Action:
                  - sqs:ChangeMessageVisibility
                  - sqs:DeleteMessage
                  - sqs:GetQueueAttributes
                  - sqs:ReceiveMessage
                  - sqs:SendMessage
                Resource: !GetAtt Jobs.Arn

  WorkerLogs:
    Type: AWS::Logs::LogGroup
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  Sweep:
    Type: AWS::Serverless::Function
    Properties:
      Description: Has GitHub redeliver the webhooks that failed
      Role: !GetAtt SweepRole.Arn
      MemorySize: 128
      Timeout: 120
      LoggingConfig:
        LogGroup: !Ref SweepLogs
      Environment:
        Variables:
          EKSCHECK_ROLE: sweep
          EKSCHECK_APP_SECRET_ARN: !Ref AppSecret
          GITHUB_API_URL: !Ref GitHubApiUrl
      Events:
        Timer:
          Type: Schedule
          Properties:
            Schedule: rate(5 minutes)

  SweepRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: sts:AssumeRole
            Principal:
              Service: lambda.amazonaws.com
      Policies:
        - PolicyName: sweep
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action:
                  - logs:CreateLogStream
                  - logs:PutLogEvents
                Resource: !GetAtt SweepLogs.Arn
              - Effect: Allow
                Action:
                  - secretsmanager:GetSecretValue
                Resource: !Ref AppSecret

  SweepLogs:
    Type: AWS::Logs::LogGroup
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  DeadLetterAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An ekscheck job could not conclude its check run. See docs/operating.md.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions:
        - Name: QueueName
          Value: !GetAtt DeadLetters.QueueName
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  SweepAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: ekscheck has not reached GitHub as the App for half an hour. See docs/operating.md.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions:
        - Name: FunctionName
          Value: !Ref Sweep
      Statistic: Sum
      Period: 600
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

Outputs:
  WebhookUrl:
    Value: !GetAtt ReceiverUrl.FunctionUrl
  GitHubApiUrl:
    Value: !Ref GitHubApiUrl
  WebhookSecretArn:
    Value: !Ref WebhookSecret
  AppSecretArn:
    Value: !Ref AppSecret
  DeadLetterQueueArn:
    Value: !GetAtt DeadLetters.Arn
  WorkerLogGroup:
    Value: !Ref WorkerLogs
